/** Windows of event time: how they are cut, what they yield, and the function that handles one key's window. */
package dev.weir.window;
