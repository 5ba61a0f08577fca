package dev.firn.id.released;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;

import org.junit.jupiter.api.Test;

import org.springframework.core.io.ClassPathResource;

import static org.assertj.core.api.Assertions.assertThat;

class ReleasedSurfaceTests {

	@Test
	void everyReleasedPropertyRouteHealthKeyAndMeterIsStillThere() throws IOException {
		List<String> released = new ClassPathResource("surface.txt", getClass())
			.getContentAsString(StandardCharsets.UTF_8)
			.lines()
			.toList();
		Set<String> current = Surface.observe();
		assertThat(released).isNotEmpty();
		assertThat(released.stream().filter((line) -> !current.contains(line))).as("released, and now gone").isEmpty();
	}

}
