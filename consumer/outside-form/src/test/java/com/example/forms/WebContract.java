package com.example.forms;

import java.util.stream.Stream;

import com.jayway.jsonpath.JsonPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.skyscreamer.jsonassert.JSONAssert;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.http.MediaType;
import org.springframework.test.web.reactive.server.EntityExchangeResult;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.web.reactive.function.BodyInserters;

import static com.example.forms.OrderController.BIG;
import static com.example.forms.Vectors.EVENT;
import static com.example.forms.Vectors.NUMBER;
import static com.example.forms.Vectors.ORDER;
import static org.assertj.core.api.Assertions.assertThat;

/** What a client sees of ids, whichever stack and mapper serve it. */
abstract class WebContract {

	private static final OrderId ID = new OrderId(NUMBER);

	@Autowired
	private OrderController controller;

	abstract WebTestClient client();

	@Test
	void typedIdsAreReadFromPathsAndParameters() {
		assertThat(get("/orders/" + ORDER).getResponseBody()).isEqualTo(ORDER);
		assertThat(
				get("/orders?id=%s,%s&event=%s&customer=7".formatted(ORDER, Vectors.ORDER_UNDER_THE_OLDER_KEY, EVENT))
					.getResponseBody())
			.isEqualTo("[%1$s, %1$s] %2$s %3$s", ID, new EventId(NUMBER), new CustomerId(7));
		assertThat(get("/orders?event=").getResponseBody()).isEqualTo("null null null");
		assertThat(get("/search?after=" + ORDER).getResponseBody()).contains(ID.toString());
	}

	@Test
	void aBodyComesBackAsItWasSent() throws Exception {
		String order = """
				{"id":"%1$s","customer":"%3$d","events":["%2$s"],"cents":{"%1$s":3},"ticket":"%3$d"}""".formatted(ORDER,
				EVENT, BIG);
		JSONAssert.assertEquals(order, post("/orders", order).getResponseBody(), true);
		assertThat(post("/orders/id", '"' + ORDER + '"').getResponseBody()).isEqualTo('"' + ORDER + '"');
	}

	static Stream<Arguments> badIds() {
		return Stream.of(Arguments.of("cus_71vcns8awd2wc5zwmex48pd0xe", "prefix"), Arguments.of("" + NUMBER, "number"),
				Arguments.of(ORDER.replace("w9", "9w"), "mistyped"), Arguments.of("ord_" + "1".repeat(26), "mistyped"),
				Arguments.of("ord_" + NUMBER, "26"), Arguments.of(ORDER + "x".repeat(60), "characters"));
	}

	@ParameterizedTest
	@MethodSource("badIds")
	void aBadIdIsRefusedWithItsCauseWhereverItStands(String id, String cause) {
		int calls = this.controller.calls.get();
		Stream
			.of(get("/orders/" + id), get("/orders?id=" + id), get("/search?after=" + id),
					post("/orders/id", "\"%s\"".formatted(id)), post("/orders", "{\"id\":\"%s\"}".formatted(id)),
					post("/orders", "{\"cents\":{\"%s\":3}}".formatted(id)))
			.forEach((answer) -> assertRefused(answer, cause));
		assertThat(this.controller.calls).hasValue(calls);
	}

	@ParameterizedTest
	@CsvSource({ "record, order", "record, maybe", "record, orders[0]", "record, named[a]", "record, inner.after",
			"record, o", "setters, order", "setters, orders[0]" })
	void aBoundObjectTakesTheTextAndNoNumber(String route, String name) {
		String path = "/bound/" + route;
		assertThat(get(path + "?" + name + "=" + ORDER).getResponseBody()).contains(ORDER);
		int calls = this.controller.calls.get();
		assertRefused(get(path + "?" + name + "=" + NUMBER), "number");
		assertRefused(get(path + "?" + name + ".value=" + NUMBER), "whole");
		assertRefused(client().post()
			.uri(path)
			.body(BodyInserters.fromFormData(name + ".value", "" + NUMBER))
			.exchange()
			.expectBody(String.class)
			.returnResult(), "whole");
		assertThat(this.controller.calls).hasValue(calls);
	}

	@Test
	void neitherAHeaderNorTheIdAsAWholeFormTakesANumber() {
		assertThat(get("/header", "order", ORDER).getResponseBody()).isEqualTo(ORDER);
		assertRefused(get("/header", "order", "" + NUMBER), "number");
		assertRefused(get("/bound/record", "order.value", "" + NUMBER), "whole");
		assertRefused(get("/bound/itself?value=" + NUMBER), "whole");
	}

	@Test
	void aJsonNumberIsNoPublicId() {
		assertRefused(post("/orders", "{\"id\":" + NUMBER + "}"), "number");
		assertRefused(post("/orders", "{\"id\":{\"value\":" + NUMBER + "}}"), "ord_");
		assertRefused(post("/orders", "{\"events\":[" + NUMBER + "]}"), "number");
	}

	@Test
	void whatAClientTypedStaysText() {
		EntityExchangeResult<String> answer = post("/orders", "{\"customer\":\"<b>\\\"\\\\\\n\u00e9\"}");
		assertRefused(answer, "<b>\"\\?\u00e9");
		assertThat(answer.getResponseBody()).doesNotContain("<b>");
	}

	@Test
	void anIdWithAPointIsNotRounded() {
		assertRefused(post("/orders", "{\"ticket\":" + BIG + ".0}"), "rounding");
		assertRefused(post("/orders", "{\"customer\":" + BIG + ".0}"), "rounding");
		assertRefused(post("/ids", "[" + BIG + ".5]"), "rounding");
		String exact = "[\"" + BIG + "\"]";
		assertThat(post("/ids", exact).getResponseBody()).isEqualTo(exact);
		assertRefused(post("/ids", "[" + BIG + ".0]"), "rounding");
		assertRefused(post("/ids", "[1.5]"), "rounding");
	}

	@Test
	void otherBadInputKeepsSpringsAnswer() {
		for (EntityExchangeResult<String> answer : Stream.of(get("/search?limit=x"), post("/orders", "[1]")).toList()) {
			assertThat(answer.getStatus().value()).as("%s", answer).isEqualTo(400);
			assertThat(answer.getResponseHeaders().getContentType()).isNotEqualTo(MediaType.APPLICATION_PROBLEM_JSON);
		}
	}

	@ParameterizedTest
	@CsvSource(delimiter = ' ', textBlock = """
			long 200 "ID"
			entity 201 "ID"
			array 200 ["ID"]
			mono 200 "ID"
			flux 200 ["ID","2"]
			inherited 200 "ID"
			kept 200 7
			count 200 7
			""")
	void anAnnotatedMethodReturnsStrings(String route, int status, String body) {
		EntityExchangeResult<String> answer = get("/bare/" + route);
		assertThat(answer.getResponseBody()).isEqualTo(body.replace("ID", "" + BIG));
		assertThat(answer.getStatus().value()).isEqualTo(status);
	}

	static void assertRefused(EntityExchangeResult<String> answer, String cause) {
		assertThat(answer.getStatus().value()).as("%s", answer).isEqualTo(400);
		assertThat(answer.getResponseHeaders().getContentType()).as("%s", answer)
			.isEqualTo(MediaType.APPLICATION_PROBLEM_JSON);
		assertThat(JsonPath.<String>read(answer.getResponseBody(), "$.detail")).contains(cause);
		assertThat(answer.getResponseBody()).doesNotContain("" + NUMBER).hasSizeLessThan(500);
	}

	EntityExchangeResult<String> get(String uri) {
		return client().get().uri(uri).exchange().expectBody(String.class).returnResult();
	}

	private EntityExchangeResult<String> get(String uri, String header, String value) {
		return client().get().uri(uri).header(header, value).exchange().expectBody(String.class).returnResult();
	}

	EntityExchangeResult<String> post(String uri, String json) {
		return client().post()
			.uri(uri)
			.contentType(MediaType.APPLICATION_JSON)
			.bodyValue(json)
			.exchange()
			.expectBody(String.class)
			.returnResult();
	}

}
