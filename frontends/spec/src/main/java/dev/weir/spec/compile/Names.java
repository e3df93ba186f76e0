package dev.weir.spec.compile;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Scope;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** Asks the compiler which names it would have known in the place of one that it could not find or reach. */
final class Names extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Trees trees;
    private final Elements elements;
    private final Diagnostic<?> error;
    private final List<String> known = new ArrayList<>();

    private Names(JavacTask task, Diagnostic<?> error) {
        this.trees = Trees.instance(task);
        this.elements = task.getElements();
        this.error = error;
    }

    /** The innermost come first, and a method's ends in {@code ()}. There are none for any other kind of error. */
    static List<String> knownAt(
            Diagnostic<? extends JavaFileObject> error, Iterable<? extends CompilationUnitTree> files, JavacTask task) {
        if (!error.getCode()
                .matches("compiler\\.err\\.(cant\\.resolve.*|report\\.access|doesnt\\.exist|invalid\\.mref)")) {
            return List.of();
        }
        Names names = new Names(task, error);
        for (CompilationUnitTree file : files) {
            if (file.getSourceFile().toUri().equals(error.getSource().toUri())) {
                names.scan(file, null);
            }
        }
        if (names.lacksPackage()) {
            names.addPackages();
        }
        return names.known;
    }

    @Override
    public @Nullable Void visitImport(ImportTree line, @Nullable Void unused) {
        if (line.isStatic() && isAtFault(line) && line.getQualifiedIdentifier() instanceof MemberSelectTree member) {
            addMembersOf(member.getExpression());
        }
        return super.visitImport(line, null);
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
        if (isAtFault(name)) {
            addAllInScope();
        }
        return null;
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree member, @Nullable Void unused) {
        if (isAtFault(member)) {
            // In a.b.c, the compiler takes an unknown a for a package.
            if (lacksPackage()) {
                addAllInScope();
            } else {
                addMembersOf(member.getExpression());
            }
        }
        return super.visitMemberSelect(member, null);
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
        if (isAtFault(reference)) {
            addMembersOf(reference.getQualifierExpression());
        }
        return super.visitMemberReference(reference, null);
    }

    private boolean lacksPackage() {
        return error.getCode().endsWith("doesnt.exist");
    }

    private void addPackages() {
        for (ModuleElement module : elements.getAllModuleElements()) {
            ElementFilter.exportsIn(module.getDirectives()).stream()
                    .filter(export -> export.getTargetModules() == null)
                    .forEach(export -> known.add(export.getPackage().toString()));
            if (module.isUnnamed()) {
                module.getEnclosedElements().forEach(onClassPath -> known.add(onClassPath.toString()));
            }
        }
    }

    private void addAllInScope() {
        Scope here = trees.getScope(getCurrentPath());
        for (Scope scope = here; scope != null; scope = scope.getEnclosingScope()) {
            for (Element local : scope.getLocalElements()) {
                if (!(local instanceof TypeElement type) || trees.isAccessible(here, type)) {
                    add(local);
                }
            }
            TypeElement owner = scope.getEnclosingClass();
            if (owner != null) {
                addMembers((DeclaredType) owner.asType(), here);
                elements.getPackageOf(owner).getEnclosedElements().forEach(this::add);
            }
        }
    }

    private void addMembersOf(Tree expression) {
        TreePath path = new TreePath(getCurrentPath(), expression);
        TypeMirror type = trees.getTypeMirror(path);
        if (type instanceof DeclaredType owner) {
            addMembers(owner, trees.getScope(getCurrentPath()));
        } else if (type instanceof ArrayType) {
            known.add("length");
        } else if (trees.getElement(path) instanceof PackageElement imported) {
            imported.getEnclosedElements().stream()
                    .filter(each -> each.getModifiers().contains(Modifier.PUBLIC))
                    .forEach(this::add);
        }
    }

    private void addMembers(DeclaredType owner, Scope from) {
        elements.getAllMembers((TypeElement) owner.asElement()).stream()
                .filter(member -> trees.isAccessible(from, member, owner))
                .forEach(this::add);
    }

    private void add(Element element) {
        String name = element.getSimpleName().toString();
        if (SourceVersion.isIdentifier(name) && !name.contains("$")) {
            known.add(element.getKind() == ElementKind.METHOD ? name + "()" : name);
        }
    }

    private boolean isAtFault(Tree tree) {
        CompilationUnitTree file = getCurrentPath().getCompilationUnit();
        return trees.getSourcePositions().getStartPosition(file, tree) == error.getStartPosition()
                && trees.getSourcePositions().getEndPosition(file, tree) == error.getEndPosition();
    }
}
