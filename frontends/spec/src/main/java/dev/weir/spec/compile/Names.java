package dev.weir.spec.compile;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Scope;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** Asks the compiler which names it would have known in the place of one that it could not find or reach. */
final class Names extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Trees trees;
    private final Elements elements;
    private final Diagnostic<?> error;
    private final List<Element> known = new ArrayList<>();

    private Names(JavacTask task, Diagnostic<?> error) {
        this.trees = Trees.instance(task);
        this.elements = task.getElements();
        this.error = error;
    }

    /** The innermost come first, and a method's ends in {@code ()}. There are none for any other kind of error. */
    static List<String> knownAt(
            Diagnostic<? extends JavaFileObject> error, Iterable<? extends CompilationUnitTree> files, JavacTask task) {
        if (!error.getCode().matches("compiler\\.err\\.(cant\\.resolve.*|report\\.access)")) {
            return List.of();
        }
        Names names = new Names(task, error);
        for (CompilationUnitTree file : files) {
            if (file.getSourceFile().toUri().equals(error.getSource().toUri())) {
                names.scan(file, null);
            }
        }
        return names.known.stream()
                .map(each -> each.getSimpleName() + (each.getKind() == ElementKind.METHOD ? "()" : ""))
                .filter(name -> !name.contains("$"))
                .toList();
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
        if (isAtFault(name)) {
            Scope here = trees.getScope(getCurrentPath());
            for (Scope scope = here; scope != null; scope = scope.getEnclosingScope()) {
                scope.getLocalElements().forEach(known::add);
                TypeElement owner = scope.getEnclosingClass();
                if (owner != null) {
                    addMembers((DeclaredType) owner.asType(), here);
                    known.addAll(elements.getPackageOf(owner).getEnclosedElements());
                }
            }
        }
        return null;
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree member, @Nullable Void unused) {
        TreePath path = getCurrentPath();
        if (isAtFault(member)
                && trees.getTypeMirror(new TreePath(path, member.getExpression())) instanceof DeclaredType owner) {
            addMembers(owner, trees.getScope(path));
        }
        return super.visitMemberSelect(member, null);
    }

    private void addMembers(DeclaredType owner, Scope from) {
        elements.getAllMembers((TypeElement) owner.asElement()).stream()
                .filter(member -> trees.isAccessible(from, member, owner))
                .forEach(known::add);
    }

    private boolean isAtFault(Tree tree) {
        CompilationUnitTree file = getCurrentPath().getCompilationUnit();
        return trees.getSourcePositions().getStartPosition(file, tree) == error.getStartPosition()
                && trees.getSourcePositions().getEndPosition(file, tree) == error.getEndPosition();
    }
}
