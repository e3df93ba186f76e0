/** What it takes to run or compile Java beside this JVM: its command, and where its classes are. */
package dev.weir.core.jvm;
