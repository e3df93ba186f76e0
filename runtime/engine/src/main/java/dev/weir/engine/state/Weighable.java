package dev.weir.engine.state;

/** Keys or rows, each with an id, that count toward the memory budget. */
interface Weighable {
    /** How many ids are in use. */
    int ids();

    /** All ids are below this. */
    int idCapacity();

    /** The bytes in arrays that those ids take. Unused room does not count, since new ids fill it first. */
    long arrayBytes();

    /** The bytes of the objects that an id holds; zero if it is not in use. */
    long objectBytes(int id);
}
