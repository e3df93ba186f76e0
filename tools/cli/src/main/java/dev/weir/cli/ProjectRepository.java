package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Writes the Weir that is running as a Maven repository, so that a project builds without this checkout. Maven caches
 * by version, so the version names the content: a project never gets the jars of another build.
 */
final class ProjectRepository {
    private static final String PARENT = "weir-parent";
    private static final Set<String> NOT_LIBRARIES = Set.of("weir-cli", "weir-examples");

    private final Path folder;
    private final String version;

    private ProjectRepository(Path folder, String version) {
        this.folder = folder;
        this.version = version;
    }

    /** Returns the version under which it holds Weir. */
    static String writeTo(Path folder) throws IOException {
        Map<String, byte[]> jars = libraryJars();
        ProjectRepository repository = new ProjectRepository(folder, versionOf(jars));
        repository.addPom(PARENT);
        for (Map.Entry<String, byte[]> jar : jars.entrySet()) {
            repository.addPom(jar.getKey());
            repository.add(jar.getKey(), "jar", jar.getValue());
        }
        return repository.version;
    }

    private static Map<String, byte[]> libraryJars() throws IOException {
        Map<String, byte[]> jars = new TreeMap<>();
        for (Path jar : ClassPath.own()) {
            String artifact = String.valueOf(jar.getFileName()).replace("-" + Main.version() + ".jar", "");
            if (artifact.startsWith("weir-") && !NOT_LIBRARIES.contains(artifact)) {
                jars.put(artifact, Files.readAllBytes(jar));
            }
        }
        return jars;
    }

    private static String versionOf(Map<String, byte[]> jars) throws IOException {
        MessageDigest content = sha1();
        content.update(pomOf(PARENT).getBytes(UTF_8));
        jars.values().forEach(content::update);
        return Main.version().replace("-SNAPSHOT", "") + "-" + HexFormat.of().formatHex(content.digest(), 0, 6);
    }

    private static String pomOf(String artifact) throws IOException {
        return Resources.read("/META-INF/maven/dev.weir/" + artifact + "/pom.xml");
    }

    /** The first version in a pom of Weir's is its own, or its parent's. */
    private void addPom(String artifact) throws IOException {
        String pom = pomOf(artifact).replaceFirst("<version>[^<]*", "<version>" + version);
        add(artifact, "pom", pom.getBytes(UTF_8));
    }

    private void add(String artifact, String extension, byte[] content) throws IOException {
        Path home = Files.createDirectories(folder.resolve(Path.of("dev", "weir", artifact, version)));
        String name = artifact + "-" + version + "." + extension;
        Files.write(home.resolve(name), content);
        Files.writeString(home.resolve(name + ".sha1"), HexFormat.of().formatHex(sha1().digest(content)));
    }

    private static MessageDigest sha1() {
        try {
            return MessageDigest.getInstance("SHA-1");
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError("Every Java platform has SHA-1.", impossible);
        }
    }
}
