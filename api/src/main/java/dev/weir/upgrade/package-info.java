/** How a changed pipeline takes over the state that an earlier version left. */
package dev.weir.upgrade;
