package com.example.cafe

import dev.firn.id.entity.SnowflakeRef
import org.springframework.data.repository.findByIdOrNull
import org.springframework.web.bind.annotation.GetMapping
import org.springframework.web.bind.annotation.PathVariable
import org.springframework.web.bind.annotation.PostMapping
import org.springframework.web.bind.annotation.RequestBody
import org.springframework.web.bind.annotation.RequestParam
import org.springframework.web.bind.annotation.RestController

@JvmInline
value class Sku(@SnowflakeRef val value: Long)

@JvmInline
value class Shelf(val value: Long)

/** Every way in which a constructor can declare an id, and two numbers that are none. */
data class Bill(
	@SnowflakeRef val plain: Long,
	@SnowflakeRef val nullable: Long?,
	@field:SnowflakeRef val onField: Long,
	@get:SnowflakeRef val onGetter: Long,
	@SnowflakeRef val list: List<Long>,
	val sku: Sku,
	val nullableSku: Sku?,
	val skus: List<Sku>,
	@SnowflakeRef val shelf: Shelf,
	val customer: CustomerId,
	val otherShelf: Shelf,
	val cents: Long,
)

@RestController
class CafeController(private val orders: Orders, private val drinks: Drinks) {

	@PostMapping("/orders")
	fun place(@RequestParam customer: CustomerId): Order = orders.save(Order(customer))

	@GetMapping("/orders/{id}")
	fun find(@PathVariable id: OrderId): Order? = orders.findByIdOrNull(id)

	@PostMapping("/drinks")
	fun add(@RequestBody drink: Drink): Drink = drinks.save(drink)

	@PostMapping("/bills")
	fun echo(@RequestBody bill: Bill): Bill = bill

}
