/**
 * What {@code weir state} does, as a library. {@link dev.weir.admin.StateReader} looks at a folder, whatever its job is
 * doing; {@link dev.weir.admin.StateEditor} changes one whose job is stopped. Neither needs the pipeline's classes.
 */
package dev.weir.admin;
