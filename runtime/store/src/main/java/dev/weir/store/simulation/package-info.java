/** A disk in memory that crashes, fails and loses power on request, so that tests can try recovery at every step. */
package dev.weir.store.simulation;
