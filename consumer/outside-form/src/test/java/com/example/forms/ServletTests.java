package com.example.forms;

import java.util.List;
import java.util.Map;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import dev.firn.id.form.PublicIds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.context.ApplicationContext;
import org.springframework.http.MediaType;

import static com.example.forms.OrderController.BIG;
import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT)
class ServletTests extends ServerContract {

	@Autowired
	private Tickets tickets;

	@ParameterizedTest
	@CsvSource({ "Order.properties.id, string", "Order.properties.customer, string",
			"Order.properties.events.items, string", "Order.properties.cents.additionalProperties, integer",
			"Shapes.properties.array.items, string", "Shapes.properties.nested.items.items, string",
			"Shapes.properties.composed, string", "Shapes.properties.wrapped, string",
			"Shapes.properties.quantities.additionalProperties, integer", "Shapes.properties.kept, integer",
			"Brief.properties.buyerId, string", "Brief.properties.cents, integer" })
	void apiDescriptionMatchesTheJson(String property, String type) {
		assertThat(api().read("$.components.schemas." + property + ".type", String.class)).isEqualTo(type);
	}

	@ParameterizedTest
	@CsvSource({ "long, type, string", "entity, type, string", "array, items.type, string", "kept, type, integer",
			"count, type, integer" })
	void apiDescriptionMatchesABareId(String route, String path, String type) {
		assertThat(api().<List<String>>read("$.paths['/bare/" + route + "'].get.responses.*.content.*.schema." + path))
			.containsExactly(type);
	}

	@Test
	void apiDescriptionGivesAPublicIdsForm() {
		DocumentContext api = api();
		assertThat(Vectors.ORDER).matches(api.<String>read("$.paths['/orders/{id}'].get.parameters[0].schema.pattern"))
			.matches(api.<String>read("$.components.schemas.Order.properties.id.pattern"));
		assertThat(Vectors.EVENT)
			.matches(api.<String>read("$.components.schemas.Order.properties.events.items.pattern"));
		assertThat(api.<Map<String, ?>>read("$.components.schemas.Order.properties.customer")).containsOnlyKeys("type");
		assertThat(api.<List<String>>read("$.paths['/search'].get.parameters[*].name")).containsExactly("after",
				"limit");
		assertThat(api.<Map<String, ?>>read("$.components.schemas")).doesNotContainKeys("OrderId", "CustomerId");
	}

	@Test
	void aProjectionKeepsItsEntitysIdsAsStrings(@Autowired ApplicationContext context) throws Exception {
		Ticket ticket = new Ticket();
		ticket.buyerId = BIG;
		ticket.cents = 3L;
		long id = this.tickets.save(ticket).id;
		for (String json : List.of(Json.of(context).write(this.tickets.findBriefById(id)),
				get("/rest/tickets/" + id + "?projection=view").getResponseBody())) {
			assertThat(JsonPath.<Map<String, Object>>read(json, "$")).containsEntry("buyerId", "" + BIG)
				.containsEntry("cents", 3);
		}
	}

	@Test
	void dataRestLinksHoldThePublicId(@Autowired Invoices invoices, @Autowired PublicIds codec) {
		String created = post("/rest/invoices", "{\"customer\":\"7\"}").getResponseHeaders().getLocation().getPath();
		long number = invoices.findAll().iterator().next().id.value();
		assertThat(created).isEqualTo("/rest/invoices/" + codec.encode("ord", number));
		String json = get(created).getResponseBody();
		assertThat(JsonPath.<Object>read(json, "$.customer")).isEqualTo("7");
		assertThat(json).contains(created).doesNotContain("" + number);
		assertRefused(get("/rest/invoices/" + Vectors.NUMBER), "number");
		client().delete().uri(created).exchange().expectStatus().is2xxSuccessful();
		assertThat(invoices.count()).isZero();
	}

	@Test
	void dataRestFindsAndUnlinksAMemberByItsTypedKey(@Autowired Invoices invoices, @Autowired Payments payments) {
		Invoice invoice = new Invoice();
		invoice.payments.add(payments.save(new Payment()));
		OrderId id = invoices.save(invoice).id;
		String member = "/rest/invoices/" + id + "/payments/" + invoice.payments.get(0).id.value();
		assertThat(get(member).getStatus().value()).isEqualTo(200);
		client().delete().uri(member).exchange().expectStatus().isNoContent();
		assertThat(invoices.findById(id).orElseThrow().payments).isEmpty();
		invoices.deleteById(id);
	}

	@Test
	void dataRestSearchesByTheTextAndRefusesATypo(@Autowired Payments payments) {
		Payment payment = new Payment();
		payment.invoice = new OrderId(Vectors.NUMBER);
		PaymentId id = payments.save(payment).id;
		String search = "/rest/payments/search/findByInvoice?invoice=";
		assertThat(get(search + Vectors.ORDER).getResponseBody()).contains("/rest/payments/" + id.value());
		assertRefused(get(search + "ord_typo"), "26");
	}

	@Test
	void dataRestRoundsNoId() {
		assertRefused(post("/rest/tickets", "{\"buyerId\":" + BIG + ".0}"), "rounding");
	}

	@ParameterizedTest
	@CsvSource({ "tickets, properties.buyerId, string", "tickets, properties.related.items, string",
			"tickets, properties.cents, integer", "tickets, definitions.seat.properties.venueId, string",
			"tickets, definitions.seat.properties.place, integer", "invoices, properties.customer, string" })
	void dataRestsSchemaMatchesTheJson(String repository, String property, String type) {
		client().get()
			.uri("/rest/profile/" + repository)
			.accept(MediaType.valueOf("application/schema+json"))
			.exchange()
			.expectBody()
			.jsonPath(property + ".type")
			.isEqualTo(type);
	}

	private DocumentContext api() {
		return JsonPath.parse(get("/v3/api-docs").getResponseBody());
	}

}
