/** The contracts of sources and sinks. A runner knows Weir's own connectors by these alone. */
package dev.weir.connector;
