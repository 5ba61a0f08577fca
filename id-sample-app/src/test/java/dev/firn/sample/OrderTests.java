package dev.firn.sample;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class OrderTests extends RunningSample {

	@Test
	void anOrderIsStoredUnderAGeneratedKeyThatIsAString() throws Exception {
		HttpResponse<String> placed = place("{\"id\":\"5\",\"item\":\"kettle\"}");
		assertThat(placed.statusCode()).isEqualTo(201);
		assertThat(placed.body()).matches("\\{\"id\":\"\\d{17,19}\",\"item\":\"kettle\",\"number\":\"\\d+\"}");
		assertThat(get("/orders/" + json(placed).get("id").asString()).body()).isEqualTo(placed.body());
	}

	@Test
	void aLinkFindsAnOrderByItsTokenAndNotByItsId() throws Exception {
		HttpResponse<String> placed = place("{\"item\":\"kettle\"}");
		String link = placed.headers().firstValue("Link").orElseThrow();
		assertThat(get(link.substring(1, link.indexOf('>'))).body()).isEqualTo(placed.body());
		assertThat(get("/links/" + json(placed).get("id").asString()).statusCode()).isEqualTo(404);
	}

	@Test
	void theListIsTheNewestTwentyOfATimeRange() throws Exception {
		List<Instant> times = new ArrayList<>();
		for (int i = 0; i <= 20; i++) {
			this.clock.advance(Duration.ofMillis(1));
			times.add(this.clock.instant());
			place("{\"item\":\"" + i + "\"}");
		}
		assertThat(items("")).hasSize(20).startsWith("20", "19").endsWith("1");
		assertThat(items("?from=" + times.get(3) + "&to=" + times.get(5))).containsExactly("5", "4", "3");
		assertThat(items("?from=1999-01-01T00:00:00Z&to=2999-01-01T00:00:00Z")).isEqualTo(items(""));
		assertThat(items("?to=1999-01-01T00:00:00Z")).isEmpty();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			{}                  | item is missing
			{"item":" "}        | item is missing or blank
			{"item":"a\\u0000"} | control character
			{"item":["kettle"]} | is not an order
			kettle              | is not an order
			''                  | is not an order
			""")
	void aBadOrderIsRefusedWithTheCause(String body, String detail) throws Exception {
		assertProblem(place(body), 400, detail);
	}

	@Test
	void anOrderPastALimitIsRefusedWithTheLimit() throws Exception {
		assertThat(place("{\"item\":\"" + "x".repeat(200) + "\"}").statusCode()).isEqualTo(201);
		assertProblem(place("{\"item\":\"" + "x".repeat(201) + "\"}"), 400, "Use 200 at most");
		assertProblem(place("{\"item\":\"" + "x".repeat(50_000) + "\"}"), 400, "16 kB at most");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			/orders/1                                                 | 404 | There is no order 1.
			/orders/kettle                                            | 400 | Use a whole number
			/orders?from=yesterday                                    | 400 | Use an instant like
			/orders?from=2026-02-01T00:00:00Z&to=2026-01-01T00:00:00Z | 400 | is after to
			""")
	void aBadQueryIsRefusedWithTheCause(String path, int status, String detail) throws Exception {
		assertProblem(get(path), status, detail);
	}

	@Test
	void anOrderThatCanGetNoIdIsToldToComeBack() throws Exception {
		try (AutoCloseable fault = clockBehind()) {
			HttpResponse<String> refused = place("{\"item\":\"kettle\"}");
			assertProblem(refused, 503, "CLOCK_BEHIND");
			assertThat(refused.headers().firstValue("Retry-After")).contains("31");
		}
	}

	private HttpResponse<String> place(String json) throws Exception {
		return send("POST", url("/orders"), json);
	}

	private List<String> items(String query) throws Exception {
		return json(get("/orders" + query)).valueStream().map((order) -> order.get("item").asString()).toList();
	}

	private static void assertProblem(HttpResponse<String> response, int status, String detail) {
		assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
		assertThat(response.headers().firstValue("Content-Type")).contains("application/problem+json");
		assertThat(json(response).get("detail").asString()).contains(detail);
	}

}
