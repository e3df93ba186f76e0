/** A pipeline as runners see it: a few kinds of node, and the edges between them. */
package dev.weir.core.plan;
