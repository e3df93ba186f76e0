/** The shipped examples. {@code weir run} knows each by name, and {@code weir new} makes a project of it and its test. */
package dev.weir.examples;
