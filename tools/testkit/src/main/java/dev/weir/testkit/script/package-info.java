/** What a test puts around a plan: scripted sources, captured sinks, and state to start from and to look at. */
package dev.weir.testkit.script;
