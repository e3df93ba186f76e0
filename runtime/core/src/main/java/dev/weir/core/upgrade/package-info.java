/**
 * The rules by which stored bytes are read as a changed type. A {@link dev.weir.core.upgrade.Transcoder} applies them,
 * and every runner uses it, so state upgrades alike wherever it is kept.
 */
package dev.weir.core.upgrade;
