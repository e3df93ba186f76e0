package dev.weir.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** This process's memory as the operating system sees it, native code's included. */
final class ProcessMemory {
    private static final Path PROC = Path.of("/proc/self");
    private static final boolean HAS_PROC = Files.isDirectory(PROC);

    private ProcessMemory() {}

    static long residentBytes() throws IOException {
        return Long.parseLong(HAS_PROC ? kibibytesInProc() : kibibytesByPs()) << 10;
    }

    private static String kibibytesInProc() throws IOException {
        String status = Files.readString(PROC.resolve("status"), ISO_8859_1);
        int start = status.indexOf("VmRSS:") + "VmRSS:".length();
        return status.substring(start, status.indexOf("kB", start)).strip();
    }

    private static String kibibytesByPs() throws IOException {
        String pid = String.valueOf(ProcessHandle.current().pid());
        try (InputStream printed =
                new ProcessBuilder("ps", "-o", "rss=", "-p", pid).start().getInputStream()) {
            return new String(printed.readAllBytes(), ISO_8859_1).strip();
        }
    }

    /** When Linux runs out of memory, it would otherwise end the largest process, which is the job's. */
    static void volunteerForOutOfMemoryKiller() {
        try {
            Files.writeString(PROC.resolve("oom_score_adj"), "1000");
        } catch (IOException notOffered) {
            // The limit on resident memory holds all the same.
        }
    }
}
