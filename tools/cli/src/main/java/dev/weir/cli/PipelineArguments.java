package dev.weir.cli;

import static java.util.Objects.requireNonNull;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.error.WeirException;
import dev.weir.spec.Spec;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The arguments that say which pipeline a command is about. */
final class PipelineArguments {
    private static final String LABEL = "PIPELINE";
    private static final String DESCRIPTION = "A .java file, a jar, a spec, or the name of an example.";

    private final Argument<String> pipeline;
    private final Argument<List<String>> parameters;
    private final Argument<String> classpath;
    private final Terminal terminal;

    private PipelineArguments(Argument<String> pipeline, Syntax syntax, Terminal terminal) {
        this.pipeline = pipeline;
        this.parameters = syntax.rest(
                "name=value",
                "A parameter of the pipeline.",
                "For a secret, write name:env=VARIABLE or name:file=PATH.");
        this.classpath =
                syntax.option("--classpath", "JARS", "Jars and folders that the pipeline needs, as for java -cp.");
        this.terminal = terminal;
    }

    static PipelineArguments required(Syntax syntax, Terminal terminal) {
        return new PipelineArguments(syntax.required(LABEL, DESCRIPTION), syntax, terminal);
    }

    static PipelineArguments optional(Syntax syntax, Terminal terminal) {
        return new PipelineArguments(syntax.optional(LABEL, DESCRIPTION), syntax, terminal);
    }

    boolean isGiven() {
        return pipeline.isGiven();
    }

    /** The folder that {@code --state} names, or else the pipeline's default. */
    Path stateFolder(Argument<String> state) {
        return StateFolderOption.namedBy(state).orElse(StateFolderOption.HOME.resolve(name()));
    }

    /** Options with that folder and the parameters. */
    Options options(Argument<String> state) {
        Options options = Options.stateIn(stateFolder(state));
        parameters().forEach(options::parameter);
        return options;
    }

    /** An example's name, or a file's without its extension. */
    String name() {
        String file = String.valueOf(Path.of(pipeline.get()).getFileName());
        int extension = file.lastIndexOf('.');
        return extension > 0 ? file.substring(0, extension) : file;
    }

    Map<String, String> parameters() {
        return ParameterArguments.parse(parameters.find().orElse(List.of()));
    }

    /** Makes the dataflow. This thread, and those that it starts, then find the user's drivers and resources. */
    Dataflow load() throws IOException {
        return program().dataflow();
    }

    /** The same, with all that another process needs to make it. */
    Program program() throws IOException {
        UserClasses classes = new UserClasses(ClassPath.parse(classpath.find().orElse("")));
        Thread.currentThread().setContextClassLoader(classes);
        Dataflow dataflow = find(pipeline.get(), classes);
        return new Program(name(), dataflow, classes.entries(), classes.compiled());
    }

    private Dataflow find(String given, UserClasses classes) throws IOException {
        if (given.endsWith(".java")) {
            return instantiate(SourceFile.load(existing(given), classes, terminal));
        }
        if (given.endsWith(".jar")) {
            return instantiate(PipelineJar.load(existing(given), classes));
        }
        if (Spec.isSpec(given)) {
            return SpecFile.load(existing(given), classes, terminal);
        }
        Example example = Example.named(given, "Name a .java file, a jar, a .yaml or .yson spec, or one of these:");
        return example.spec() == null
                ? instantiate(requireNonNull(example.dataflow()))
                : SpecFile.load(example.spec(), Resources.open(example.specResource()), classes, terminal);
    }

    private static Path existing(String file) {
        Path path = Path.of(file);
        if (!Files.isRegularFile(path)) {
            throw new UsageException("There is no file " + file + ".");
        }
        return path;
    }

    private static Dataflow instantiate(Class<? extends Dataflow> type) {
        try {
            Constructor<? extends Dataflow> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            throw new WeirException("Cannot create " + type.getName() + ": " + thrown.getCause(), thrown.getCause());
        } catch (ReflectiveOperationException unsuitable) {
            throw new WeirException("Cannot create " + type.getName()
                    + ". Give it a constructor without arguments, and make it static if it is nested.");
        }
    }
}
