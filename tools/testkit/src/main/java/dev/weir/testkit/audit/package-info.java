/** Holds a pipeline to its promises: that it can be shipped, that its aggregates are as declared, that its runs agree. */
package dev.weir.testkit.audit;
