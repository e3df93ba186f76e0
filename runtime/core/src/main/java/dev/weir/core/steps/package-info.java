/** The stateless steps, and what makes a failing call leave no trace. The hot classes are copied per step. */
package dev.weir.core.steps;
