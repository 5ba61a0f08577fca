package com.example.shop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.form.PublicIds;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.core.task.AsyncTaskExecutor;

import static org.assertj.core.api.Assertions.assertThat;

@Tag("virtual-threads")
@SpringBootTest(properties = "spring.threads.virtual.enabled=true")
class VirtualThreadTests {

	@Autowired
	private AsyncTaskExecutor applicationTaskExecutor;

	@Test
	void tenThousandVirtualThreadsShareOneGenerator(@Autowired SnowflakeGenerator ids) {
		List<long[]> batches = onVirtualThreads(10_000, () -> new long[] { ids.nextId(), ids.nextIds(500)[499] });
		assertThat(batches.stream().flatMapToLong(LongStream::of).distinct().count()).isEqualTo(20_000);
	}

	@Test
	void virtualThreadsSaveDistinctOrders(@Autowired Orders orders) {
		assertThat(onVirtualThreads(300, () -> orders.save(new Order()).number)).doesNotHaveDuplicates();
		assertThat(orders.count()).isEqualTo(300);
	}

	@Test
	void publicIdsPinNoVirtualThread(@TempDir Path directory) throws IOException {
		PublicIds codec = new PublicIds(new byte[32]);
		Callable<Long> roundTrip = () -> codec.decode("ord", codec.encode("ord", 7));
		// Threads that wait for a class to be initialised are pinned, whatever the class.
		onVirtualThreads(100, roundTrip);
		Path file = directory.resolve("pins.jfr");
		try (Recording recording = new Recording()) {
			recording.enable("jdk.VirtualThreadPinned").withoutThreshold().withStackTrace();
			recording.start();
			assertThat(onVirtualThreads(10_000, roundTrip)).containsOnly(7L);
			onVirtualThreads(1, Pinning::new);
			recording.dump(file);
		}
		assertThat(RecordingFile.readAllEvents(file)).flatExtracting((event) -> event.getStackTrace().getFrames())
			.extracting((frame) -> frame.getMethod().getType().getName())
			.contains(Pinning.class.getName())
			.doesNotContain(PublicIds.class.getName());
	}

	private <T> List<T> onVirtualThreads(int threads, Callable<T> work) {
		List<CompletableFuture<T>> results = Stream
			.generate(() -> this.applicationTaskExecutor.submitCompletable(() -> {
				assertThat(Thread.currentThread().toString()).startsWith("VirtualThread");
				return work.call();
			}))
			.limit(threads)
			.toList();
		return results.stream().map(CompletableFuture::join).toList();
	}

	/** Shows that the recording sees a pinned thread. */
	private static final class Pinning {

		static {
			LockSupport.parkNanos(1_000_000);
		}

	}

}
