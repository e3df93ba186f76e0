/**
 * Files and the console as sources and sinks. Users start from {@link dev.weir.files.FileSource}, {@link
 * dev.weir.files.FileSink} and {@link dev.weir.files.ConsoleSink}.
 *
 * <p>Reading is layered: {@code InputFiles} finds the files, {@code Content} gives each one's bytes, {@code LineReader}
 * cuts them into chunks, and a {@code LineDecoder} makes records of the lines, in parallel. Writing has two halves:
 * {@code LinePreparer} turns elements into bytes, and {@code OutputFile} appends them exactly once.
 */
package dev.weir.files;
