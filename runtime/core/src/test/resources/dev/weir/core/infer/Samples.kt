package samples

import dev.weir.function.Mapper

data class Visit(val user: String, val pages: Int, val score: Long?, val tags: List<String?> = listOf()) {
    constructor(user: String) : this(user, 0, null)

    val derived = user.length
}

data class Box<T>(private val content: T, val spare: T?)

data class Boxes(val boxes: Map<String, Box<Colour>>, val shapes: List<Shape>)

enum class Colour { RED, GREEN }

sealed interface Shape

data class Circle(val radius: Double) : Shape

data object Empty : Shape

data class Counter(var count: Int)

class Plain(val name: String)

// Takes a function as the stream API does.
private fun <T, R> mapper(function: Mapper<in T, out R>): Mapper<in T, out R> = function

fun visit() = Visit("ann", 2, null, mutableListOf("a", null))

fun boxes() = Boxes(mapOf("a" to Box(Colour.RED, null)), listOf(Circle(1.0), Empty))

fun lambda() = Mapper<Visit, Int> { it.pages }

fun capturingLambda(): Any {
    val extra = System.nanoTime().toInt()
    return mapper<Visit, Int> { it.pages + extra }
}

fun propertyReference(): Any = mapper(Visit::pages)

private fun pagesOf(visit: Visit) = visit.pages

fun functionReference(): Any = mapper(::pagesOf)

fun anonymousObject() = object : Mapper<Visit, Int> {
    override fun apply(value: Visit) = value.pages
}
