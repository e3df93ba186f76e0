/**
 * The {@code weir} command. {@link dev.weir.cli.Main} picks a {@code Command}; {@code PipelineArguments} turns what the
 * user named into a dataflow; everything meant for a person goes through {@code Terminal}.
 */
package dev.weir.cli;
