/**
 * One model of keys, events and state. A {@link dev.weir.type.DataType} ties a structure to Java classes; its {@link
 * dev.weir.type.Schema} is the structure alone. Storage, formats and tables all derive from these.
 */
package dev.weir.type;
