/** The embedded runner. {@link dev.weir.engine.Weir} is all that an application needs of it. */
package dev.weir.engine;
