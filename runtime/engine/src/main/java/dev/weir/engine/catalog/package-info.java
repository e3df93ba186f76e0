/**
 * Fits the tables in a folder to those that a pipeline declares. The {@link dev.weir.engine.catalog.Catalog} decides
 * what becomes of each, and replays the log as if the pipeline had written it.
 */
package dev.weir.engine.catalog;
