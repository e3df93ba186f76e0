/** The steps that bring elements together by key and time: joins, sorting, and the feed of a side input. */
package dev.weir.core.join;
