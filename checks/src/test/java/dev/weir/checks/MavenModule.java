package dev.weir.checks;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** A module that the root pom lists. */
record MavenModule(Path folder) {
    private static final Path ROOT = Path.of("..");
    private static final Pattern JDEPS_LINE = Pattern.compile("(?m)^ +(\\S+) +-> (dev\\.weir\\S*) ");

    /** One of Weir's packages uses another. */
    record Use(String from, String to) {}

    static List<MavenModule> all() throws Exception {
        return new MavenModule(ROOT)
                .select("/project/modules/module").stream()
                        .map(path -> new MavenModule(ROOT.resolve(path)))
                        .toList();
    }

    String name() throws Exception {
        return shortName(select("/project/artifactId").get(0));
    }

    /** The modules that its main code may use. */
    List<String> dependencies() throws Exception {
        return select("/project/dependencies/dependency[groupId='dev.weir' and not(scope='test')]/artifactId").stream()
                .map(MavenModule::shortName)
                .toList();
    }

    /** The folders that hold its main code. */
    Set<Path> packageFolders() throws IOException {
        Path sources = folder.resolve("src/main/java");
        if (!Files.isDirectory(sources)) {
            return Set.of();
        }
        try (Stream<Path> files = Files.walk(sources)) {
            return files.filter(file -> file.toString().endsWith(".java"))
                    .map(Path::getParent)
                    .collect(toSet());
        }
    }

    /** What its compiled main code uses. */
    List<Use> uses() throws IOException {
        if (packageFolders().isEmpty()) {
            return List.of();
        }
        Path classes = folder.resolve("target/classes");
        assertThat(classes)
                .as("Build the whole project, with checks as its last module")
                .isDirectory();
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        int status =
                ToolProvider.findFirst("jdeps").orElseThrow().run(out, out, "-verbose:package", classes.toString());
        assertThat(status).as("jdeps said: %s", report).isZero();
        return JDEPS_LINE
                .matcher(report.toString())
                .results()
                .map(line -> new Use(line.group(1), line.group(2)))
                .toList();
    }

    private List<String> select(String xpath) throws Exception {
        Document pom = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("pom.xml").toFile());
        NodeList nodes = (NodeList) XPathFactory.newInstance().newXPath().evaluate(xpath, pom, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> nodes.item(index).getTextContent())
                .toList();
    }

    private static String shortName(String artifactId) {
        return artifactId.replaceFirst("^weir-", "");
    }
}
