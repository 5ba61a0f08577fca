package dev.firn.sample;

import java.net.http.HttpResponse;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class InvoiceTests extends RunningSample {

	private HttpResponse<String> issue(String shop) throws Exception {
		return send("POST", url("/invoices"), "{\"shop\":\"" + shop + "\"}");
	}

	@Test
	void eachShopCountsFromOneAndOperatorsSeeHowFar() throws Exception {
		issue("north");
		HttpResponse<String> second = issue("north");
		String number = json(second).get("number").asString();
		assertThat(number).matches("INV-\\d{4}-000002");
		assertThat(json(issue("south")).get("number").asString()).endsWith("-000001");
		assertThat(get(second.headers().firstValue("Location").orElseThrow()).body()).isEqualTo(second.body());
		assertThat(json(get("/actuator/firn")).get("series").get("invoices").toString()).contains(number, "south");
		assertThat(get("/actuator/prometheus").body()).contains("firn_series_numbers_total{series=\"invoices\"}");
	}

	@Test
	void aNameThatIsTooLongForAScopeIsRefused() throws Exception {
		HttpResponse<String> refused = issue("x".repeat(101));
		assertThat(refused.statusCode()).isEqualTo(400);
		assertThat(refused.body()).contains("1 to 100");
	}

}
