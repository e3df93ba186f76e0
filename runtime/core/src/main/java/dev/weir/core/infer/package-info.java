/** Reads data types from the signatures of users' functions, so that most pipelines need not state them. */
package dev.weir.core.infer;
