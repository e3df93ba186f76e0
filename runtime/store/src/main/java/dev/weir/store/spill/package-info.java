/** The contract between the engine and the module that holds its state when memory does not. */
package dev.weir.store.spill;
