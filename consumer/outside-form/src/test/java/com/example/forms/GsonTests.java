package com.example.forms;

import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.google.gson.Gson;
import com.google.gson.JsonSyntaxException;
import com.google.gson.annotations.SerializedName;
import dev.firn.id.entity.SnowflakeRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.TestPropertySource;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.client.MockMvcWebTestClient;

import static com.example.forms.OrderController.BIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@TestPropertySource(properties = { "spring.http.converters.preferred-json-mapper=gson",
		"spring.gson.field-naming-policy=lower_case_with_underscores" })
class GsonTests extends Slices.Mvc {

	@Autowired
	private MockMvc mvc;

	@Autowired
	private Gson gson;

	@Override
	WebTestClient client() {
		return MockMvcWebTestClient.bindTo(this.mvc).build();
	}

	@Test
	void gsonIsTheApplicationsMapper() {
		assertThat(post("/orders", "{}").getResponseBody()).as("Jackson would write the nulls").isEqualTo("{}");
	}

	@Test
	void annotatedIdsAreStringsAndNothingElseChanges() {
		String json = """
				{"id":"ID","buyer_id":"ID","others":["ID"],"lists":[["ID"]],"quantities":{"5":3},"kept":ID,"cents":3}"""
			.replace("ID", "" + BIG);
		assertThat(this.gson.toJson(new Shapes())).isEqualTo(json);
		assertThat(this.gson.fromJson(json.replace("" + BIG, "" + (BIG + 2)), Shapes.class).buyerId).isEqualTo(BIG + 2);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'id':ID.0}", "{'buyer_id':'ID.0'}", "{'others':[ID.0]}", "{'related':[ID.0]}",
			"{'kept':ID.0}", "{'id':1.5}", "{'id':9223372036854775808}", "{'id':1,'cents':1.5}" })
	void nothingIsRounded(String json) {
		assertThatExceptionOfType(JsonSyntaxException.class)
			.isThrownBy(() -> this.gson.fromJson(json.replace("ID", "" + BIG), Shapes.class));
	}

	static class Shapes {

		Long id = BIG;

		@TicketRef
		long buyerId = BIG;

		@SnowflakeRef
		@SerializedName(value = "others", alternate = "related")
		long[] array = { BIG };

		@SnowflakeRef
		List<List<Long>> lists = List.of(List.of(BIG));

		@SnowflakeRef
		Map<Long, Integer> quantities = Map.of(5L, 3);

		@SnowflakeRef
		@JsonFormat(shape = JsonFormat.Shape.NUMBER)
		Long kept = BIG;

		Long cents = 3L;

		@SnowflakeRef
		public Long getId() {
			return this.id;
		}

	}

}
