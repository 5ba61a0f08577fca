package dev.firn.sample;

import java.net.http.HttpResponse;

import dev.firn.id.form.PublicIds;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

import static org.assertj.core.api.Assertions.assertThat;

class CustomerTests extends RunningSample {

	@Autowired
	private JdbcClient database;

	@Autowired
	private PublicIds codec;

	@Test
	void aCustomerIsFoundByItsPublicIdAndNotByItsNumber() throws Exception {
		HttpResponse<String> added = send("POST", url("/customers"), "{\"name\":\"Grace\"}");
		assertThat(added.statusCode()).isEqualTo(201);
		assertThat(json(added).get("id").asString()).matches("cus_\\w{26}");
		assertThat(get(added.headers().firstValue("Location").orElseThrow()).body()).isEqualTo(added.body());

		long number = this.database.sql("select id from customers where name = 'Grace'").query(Long.class).single();
		assertThat(this.codec.encode("cus", number)).isEqualTo(json(added).get("id").asString());
		HttpResponse<String> refused = get("/customers/" + number);
		assertThat(refused.statusCode()).isEqualTo(400);
		assertThat(refused.body()).contains("bare number").doesNotContain(Long.toString(number));
	}

	@Test
	void anIdWithNoRowIsNotFoundAndABlankNameIsRefused() throws Exception {
		assertThat(get("/customers/" + this.codec.encode("cus", 1)).statusCode()).isEqualTo(404);
		assertThat(send("POST", url("/customers"), "{}").body()).contains("name is missing");
	}

	@Test
	void aLaterStartOnTheSameDataHasTheSameKey() {
		assertThat(new StoredKey().publicIds(this.database).encode("cus", 1)).isEqualTo(this.codec.encode("cus", 1));
	}

}
