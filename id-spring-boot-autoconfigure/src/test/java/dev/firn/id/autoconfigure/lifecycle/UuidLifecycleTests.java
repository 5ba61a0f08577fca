package dev.firn.id.autoconfigure.lifecycle;

import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class UuidLifecycleTests {

	@Test
	void copyThatStartsUnderAClockThatIsBehindDoesNotCountOnFromTheImagesBits() {
		AtomicLong now = new AtomicLong(1_800_000_000_000L);
		UuidLifecycle lifecycle = new UuidLifecycle(() -> Instant.ofEpochMilli(now.get()));
		lifecycle.stop();
		UUID inTheImage = lifecycle.generator().next();
		now.addAndGet(-5_000);
		lifecycle.start();
		UUID restored = lifecycle.generator().next();
		assertThat(restored).isGreaterThan(inTheImage);
		assertThat(restored.getLeastSignificantBits() >>> 8).isNotEqualTo(inTheImage.getLeastSignificantBits() >>> 8);
	}

}
