package dev.firn.id.autoconfigure;

import java.nio.file.Path;
import java.time.Instant;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class BackfillSettingsTests {

	@TempDir
	Path directory;

	@Test
	void presetOfAnotherSystemNeedsAZoneOrANumber() {
		application("firn.layout.preset=tsid").run((context) -> assertThatExceptionOfType(StartRefusedException.class)
			.isThrownBy(context.getBean(SnowflakeGenerator.class)::backfill)
			.withMessageContainingAll("another system's", "firn.node.zones", "backfill(number)"));
	}

	@Test
	void epochOfTheSameDayDoesNot() {
		Instant created = Instant.parse("2021-05-04T03:02:01Z");
		application("firn.layout.epoch=2020-01-01").run((context) -> {
			SnowflakeGenerator ids = context.getBean(SnowflakeGenerator.class);
			assertThat(ids.layout().decode(ids.backfill().idAt(created)).time()).isEqualTo(created);
		});
	}

	private ApplicationContextRunner application(String layout) {
		return Applications.withDatabase(layout,
				"spring.datasource.url=jdbc:h2:file:" + this.directory.resolve("shop"));
	}

}
