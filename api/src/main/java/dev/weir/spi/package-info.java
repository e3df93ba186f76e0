/** What Weir's runners and connectors need from this module. Not for pipelines: it may change in any release. */
package dev.weir.spi;
