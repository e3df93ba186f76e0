/** The contracts of sources and sinks. Weir's own connectors use nothing more than these. */
package dev.weir.connector;
