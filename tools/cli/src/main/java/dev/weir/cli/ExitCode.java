package dev.weir.cli;

/** How a command ended, as a script sees it. */
enum ExitCode {
    SUCCESS(0),
    FAILURE(1),
    WRONG_CALL(2),
    LATE_RECORDS(3);

    final int number;

    ExitCode(int number) {
        this.number = number;
    }
}
