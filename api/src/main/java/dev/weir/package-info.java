/** Where a program starts: a {@link dev.weir.Dataflow} defines a pipeline, and a {@link dev.weir.Job} is its run. */
package dev.weir;
