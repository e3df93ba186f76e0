/**
 * Where the application's threads meet the run. Events and reads queue here, ride through the stages in a wave, and are
 * answered once a commit covers what they did or saw.
 */
package dev.weir.engine.host;
