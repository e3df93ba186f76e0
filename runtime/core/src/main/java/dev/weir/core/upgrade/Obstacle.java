package dev.weir.core.upgrade;

/**
 * Why something stored cannot be read as the pipeline declares it.
 *
 * @param difference a sentence
 * @param remedy lines of code, with comments that say which to choose
 */
public record Obstacle(String difference, String remedy) {}
