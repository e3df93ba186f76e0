/**
 * The contract between the operator library and a runner. A runner provides these few primitives; everything that
 * users see is written once on top of them.
 */
package dev.weir.core.operator;
