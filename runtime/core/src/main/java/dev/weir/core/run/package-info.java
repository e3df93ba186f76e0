/**
 * Small parts of a run that every runner needs: opening functions, closing things, rejected records, and aids to the
 * JIT.
 */
package dev.weir.core.run;
