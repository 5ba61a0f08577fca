package com.example.cafe

import com.jayway.jsonpath.DocumentContext
import com.jayway.jsonpath.JsonPath
import dev.firn.id.IdLayout
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.junit.jupiter.params.ParameterizedTest
import org.junit.jupiter.params.provider.CsvSource
import org.junit.jupiter.params.provider.ValueSource
import org.springframework.beans.factory.annotation.Autowired
import org.springframework.beans.factory.annotation.Value
import org.springframework.boot.test.context.SpringBootTest
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment
import org.springframework.data.repository.findByIdOrNull
import org.springframework.http.MediaType
import org.springframework.web.client.RestClient
import java.time.Instant

/** Odd and above 2^53, so that a double would round it. */
private const val ID = 262266004713013249

@SpringBootTest(
	webEnvironment = WebEnvironment.RANDOM_PORT,
	properties = ["server.address=127.0.0.1", "firn.public-id.keys=AAECAwQFBgcICQoLDA0ODw=="],
)
class CafeTests(@Value("\${local.server.port}") port: Int) {

	private val client = RestClient.create("http://127.0.0.1:$port")

	private val began = Instant.now().minusSeconds(60)

	@Test
	fun `JPA fills a nullable val of a data class`(@Autowired drinks: Drinks) {
		val drink = drinks.save(Drink(ID))
		assertThat(IdLayout.DEFAULT.decode(drink.id!!).time()).isAfter(began)
		assertThat(drinks.findByIdOrNull(drink.id!!)).isEqualTo(drink)
	}

	@Test
	fun `JPA fills a val of zero, here from a named generator`(@Autowired cups: Cups) {
		val id = cups.save(Cup()).id
		assertThat(IdLayout.JAVASCRIPT.decode(id).time()).isAfter(began)
		assertThat(cups.existsById(id)).isTrue()
	}

	@Test
	fun `JPA fills a var in the body, and a lateinit one`(@Autowired receipts: Receipts, @Autowired visits: Visits) {
		assertThat(receipts.save(Receipt()).id).isEqualTo(1)
		assertThat(visits.save(Visit()).id.version()).isEqualTo(7)
	}

	@Test
	fun `JPA takes data classes as typed ids`(@Autowired orders: Orders) {
		val id = orders.save(Order(CustomerId(7))).id!!
		assertThat(orders.findByIdOrNull(id)?.customer).isEqualTo(CustomerId(7))
		assertThat(orders.idsOf(CustomerId(7))).containsExactly(id)
	}

	@Test
	fun `Data JDBC returns a copy with the id`(@Autowired notes: Notes, @Autowired memos: Memos) {
		val note = notes.save(Note("milk"))
		assertThat(IdLayout.DEFAULT.decode(note.id!!).time()).isAfter(began)
		notes.save(note.copy(text = "oat milk"))
		assertThat(notes.findAll()).containsExactly(Note("oat milk", note.id))
		assertThat(memos.save(Memo("beans")).id).isGreaterThan(note.id)
	}

	@Test
	fun `Data JDBC takes data classes as typed ids`(@Autowired reviews: Reviews) {
		val review = reviews.save(Review(CustomerId(ID)))
		assertThat(reviews.findByIdOrNull(review.id!!)).isEqualTo(review)
	}

	@Test
	fun `a public id goes out as text and comes back in a path`() {
		val id = post("/orders?customer=$ID", "").read<String>("$.id")
		assertThat(id).matches("ord_\\w{26}")
		assertThat(get("/orders/$id").read<Any>("$")).isEqualTo(mapOf("id" to id, "customer" to "$ID"))
		assertThat(client.get().uri("/orders/$ID").exchange { _, response -> response.statusCode.value() }).isEqualTo(400)
	}

	@Test
	fun `an entity's ids are strings`() {
		val drink = post("/drinks", """{"supplierId": "$ID"}""")
		assertThat(drink.read<Any>("$.supplierId")).isEqualTo("$ID")
		assertThat(drink.read<Any>("$.id")).isInstanceOf(String::class.java)
	}

	@ParameterizedTest
	@ValueSource(strings = ["$ID", "\"$ID\""])
	fun `every id of a constructor is written as a string, and nothing else`(sent: String) {
		assertThat(post("/bills", bill(sent)).read<Map<String, Any>>("$"))
			.containsExactlyInAnyOrderEntriesOf(JsonPath.read(bill("\"$ID\""), "$"))
	}

	@ParameterizedTest
	@ValueSource(strings = ["plain", "nullable", "onField", "onGetter", "list", "sku", "nullableSku", "skus", "shelf", "customer"])
	fun `an id with a point is refused, and never rounded`(property: String) {
		val json = bill("1").replace(Regex("(\"$property\": \\[?)1"), "$1$ID.0")
		assertThat(runCatching { post("/bills", json).jsonString() }.fold({ it }, { it.message })).startsWith("400")
	}

	@ParameterizedTest
	@CsvSource(
		"Bill, plain, string", "Bill, nullable, string", "Bill, onField, string", "Bill, onGetter, string",
		"Bill, list.items, string", "Bill, sku, string", "Bill, nullableSku, string", "Bill, skus.items, string",
		"Bill, shelf, string", "Bill, customer, string", "Bill, otherShelf, integer", "Bill, cents, integer",
		"Drink, id, string", "Drink, supplierId, string", "Order, id, string",
	)
	fun `the API description matches the JSON`(schema: String, property: String, type: String) {
		val described = get("/v3/api-docs").read<Map<String, Any>>("$.components.schemas.$schema.properties.$property")
		// A nullable property has a list of types.
		assertThat(described["type"] as? List<*> ?: listOf(described["type"])).describedAs("$described").contains(type)
	}

	@Test
	fun `the API description takes a typed id in a path as a string`() {
		assertThat(get("/v3/api-docs").read<Any>("$.paths['/orders/{id}'].get.parameters[0].schema.type"))
			.isEqualTo("string")
	}

	private fun bill(id: String) = """{"plain": $id, "nullable": $id, "onField": $id, "onGetter": $id, "list": [$id],
		"sku": $id, "nullableSku": $id, "skus": [$id], "shelf": $id, "customer": $id, "otherShelf": 3, "cents": 4}"""

	private fun get(path: String): DocumentContext =
		JsonPath.parse(client.get().uri(path).retrieve().body(String::class.java))

	private fun post(path: String, json: String): DocumentContext = JsonPath.parse(
		client.post().uri(path).contentType(MediaType.APPLICATION_JSON).body(json).retrieve().body(String::class.java),
	)

}
