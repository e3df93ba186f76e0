/**
 * Streams and keyed states. Each type says what is known of order and repeats, and offers only the steps that are safe
 * with that. A subtype declares a step again only to say that its result keeps the subtype's guarantee.
 *
 * <p>The steps take their arguments alike:
 *
 * <ul>
 *   <li>One that stores anything takes a {@code name} first, under which its tables are kept.
 *   <li>Other inputs come before the function that combines them, and options such as an expiry after it.
 *   <li>A {@link dev.weir.type.DataType} is needed only where no function's signature names the type.
 *   <li>One that relies on something that the types cannot show takes {@code why} last: the reason that it holds, for
 *       whoever reads the code next. A blank one is refused.
 * </ul>
 */
package dev.weir.stream;
