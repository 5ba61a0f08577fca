package com.example.parcels;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.firn.id.SnowflakeGenerator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.blockhound.BlockHound;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/** With two ids to a millisecond, a burst of saves makes the generator wait. */
@ExtendWith({ Servers.class, OutputCaptureExtension.class })
class EventLoopTests {

	private static final List<Throwable> blocked = new CopyOnWriteArrayList<>();

	/** Notes each call, since an error could be swallowed on its way. */
	@BeforeAll
	static void watch() {
		BlockHound.install((watcher) -> watcher.blockingMethodCallback((method) -> {
			Throwable call = new Throwable(method.toString());
			if (Stream.of(call.getStackTrace()).anyMatch((frame) -> frame.getClassName().startsWith("dev.firn."))) {
				blocked.add(call);
			}
		}));
	}

	@ParameterizedTest
	@CsvSource({ "auto, r2dbc", "mongodb, mongodb" })
	void noEventLoopParksFromClaimToRelease(String asked, String source, CapturedOutput output) {
		blocked.clear();
		try (ConfigurableApplicationContext application = SpringApplication.run(ParcelsApplication.class,
				"--firn.node.source=" + asked, "--firn.namespace=slow", "--firn.layout.counter-bits=1")) {
			assertThat(output).contains("source " + source).doesNotContainPattern("WARN.*(firn|d\\.f\\.i)");
			SnowflakeGenerator ids = application.getBean(SnowflakeGenerator.class);
			Parcels parcels = application.getBean(Parcels.class);
			Scans scans = application.getBean(Scans.class);

			// Each burst starts on a thread that must not block.
			assertWaits(ids, () -> parcels.save(Parcel.after(null)).map(Parcel::id));
			assertWaits(ids, () -> scans.save(new Scan(null, null, 0)).map(Scan::id));
			assertThat(blocked).isEmpty();

			Mono.delay(Duration.ofMillis(1)).map((tick) -> ids.nextIds(100)).block();
			assertThat(blocked).as("BlockHound sees a wait that is on an event loop").isNotEmpty();
			blocked.clear();
		}
		assertThat(blocked).isEmpty();
	}

	private static void assertWaits(SnowflakeGenerator ids, Supplier<Mono<Object>> save) {
		long before = ids.status().counts().waits();
		await().atMost(Duration.ofMinutes(1)).pollDelay(Duration.ZERO).until(() -> {
			assertThat(Mono.delay(Duration.ofMillis(1))
				.flatMapMany((tick) -> Flux.range(0, 100).flatMap((i) -> save.get()))
				.collectList()
				.block()).hasSize(100).doesNotHaveDuplicates();
			return ids.status().counts().waits() > before;
		});
	}

}
