package dev.weir.core.infer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.function.Mapper;
import dev.weir.type.DataType;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Locale;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the Kotlin compiler on Samples.kt, and uses the classes that it makes. */
class KotlinTest {
    private static URLClassLoader samples;

    @BeforeAll
    static void compile(@TempDir Path classes) throws Exception {
        String source =
                Path.of(KotlinTest.class.getResource("Samples.kt").toURI()).toString();
        String classPath = location(kotlin.Unit.class) + File.pathSeparator + location(Mapper.class);
        ExitCode exit = new K2JVMCompiler()
                .exec(
                        System.err,
                        "-no-stdlib",
                        "-no-reflect",
                        "-jvm-target",
                        "17",
                        "-cp",
                        classPath,
                        "-d",
                        classes.toString(),
                        source);
        assertThat(exit).isEqualTo(ExitCode.OK);
        samples = new URLClassLoader(new URL[] {classes.toUri().toURL()}, KotlinTest.class.getClassLoader());
    }

    @AfterAll
    static void close() throws IOException {
        samples.close();
    }

    private static Path location(Class<?> member) throws Exception {
        return Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    @SuppressWarnings("unchecked")
    private static DataType<Object> type(String name) throws Exception {
        return (DataType<Object>) DataType.of(samples.loadClass("samples." + name));
    }

    private static Object call(String function) throws Exception {
        return samples.loadClass("samples.SamplesKt").getMethod(function).invoke(null);
    }

    @Test
    void dataClassesKeepTheirNamesAndNullability() throws Exception {
        assertThat(type("Visit").schema())
                .hasToString("record{user: string, pages: int, score: nullable<long>, tags: list<nullable<string>>}");
        assertThat(type("Boxes").schema())
                .hasToString(
                        "record{boxes: map<string, record{content: enum{RED, GREEN}, spare: nullable<enum{RED, GREEN}>}>,"
                                + " shapes: list<union{Circle{radius: double}, Empty{}}>}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Visit", "Boxes"})
    void valuesComeBackAsTheyWere(String name) throws Exception {
        Object value = call(name.toLowerCase(Locale.ROOT));
        Codec<Object> codec = Codec.of(type(name));

        assertThat(codec.decode(codec.encode(Freezer.of(type(name)).freeze(value))))
                .isEqualTo(value);
    }

    @Test
    void classesThatCanChangeAreRefused() {
        assertThatThrownBy(() -> type("Counter")).hasMessageContainingAll("Counter.count", "val, not var");
        assertThatThrownBy(() -> type("Plain")).hasMessageContaining("samples.Plain is not a supported type");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lambda", "capturingLambda", "propertyReference", "functionReference", "anonymousObject"})
    void functionsNameTheirTypes(String name) throws Exception {
        Serializable function = (Serializable) call(name);

        assertThat(Signatures.parameter(function, 0).require("The parameter of " + name))
                .isEqualTo(type("Visit"));
        assertThat(Signatures.result(function).require("The result of " + name)).isEqualTo(DataType.INT);
    }
}
