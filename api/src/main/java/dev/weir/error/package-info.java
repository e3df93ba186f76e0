/** The failures that Weir explains. Their messages name the cause and the fix, and need no stack trace. */
package dev.weir.error;
