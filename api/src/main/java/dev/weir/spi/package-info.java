/** What runners need from this module. Not for pipelines: it may change in any release. */
package dev.weir.spi;
