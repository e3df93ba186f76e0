/** What text formats have in common: strict UTF-8, and the spelling of values such as times and decimals. */
package dev.weir.text;
