package dev.firn.id.autoconfigure.database;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.host.Background;
import dev.firn.id.internal.text.Text;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Asks stores that Firn does not use what was left in them. A store that fails or is
 * silent must not stop a start, so it is named in the log, and is not waited for twice.
 */
public final class OtherStores {

	private static final Log logger = LogFactory.getLog(OtherStores.class);

	/** Enough for a cold pool, or for MongoDB to elect a primary. */
	private static final Duration PATIENCE = Duration.ofSeconds(10);

	private final Set<String> silent = ConcurrentHashMap.newKeySet();

	private final Set<String> down = ConcurrentHashMap.newKeySet();

	/**
	 * Asks all at once, and returns the answers that came, in the order of the stores.
	 * @param stores each with a {@code toString()} that names it
	 */
	public <S, T> Map<S, T> ask(List<S> stores, Function<S, T> question) {
		Map<S, FutureTask<T>> asked = new LinkedHashMap<>();
		for (S store : stores) {
			if (!this.silent.contains(store.toString())) {
				FutureTask<T> answer = new FutureTask<>(() -> question.apply(store));
				Background.daemon("firn-other-store", answer).start();
				asked.put(store, answer);
			}
		}
		long deadline = System.nanoTime() + PATIENCE.toNanos();
		Map<S, T> answers = new LinkedHashMap<>();
		asked.forEach((store, answer) -> {
			try {
				answers.put(store, answer.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
				this.down.remove(store.toString());
			}
			catch (ExecutionException ex) {
				passOver(store, Text.causeOf(Objects.requireNonNullElse(ex.getCause(), ex)), deadline);
				if (ex.getCause() instanceof NotSetUpException) {
					this.down.remove(store.toString());
				}
			}
			catch (TimeoutException ex) {
				passOver(store, "It did not answer within " + PATIENCE.toSeconds() + " s.", deadline);
			}
			catch (InterruptedException ex) {
				Thread.currentThread().interrupt();
				throw new StartRefusedException("Interrupted while reading " + store + ".", "Start again.", ex);
			}
		});
		return answers;
	}

	/** Tells whether a store that someone has set up gave no answer when last asked. */
	public boolean isDown(Object store) {
		return this.down.contains(store.toString());
	}

	private void passOver(Object store, String cause, long deadline) {
		this.down.add(store.toString());
		// One that failed quickly costs little to ask again, and may be back by then.
		if (deadline - System.nanoTime() < PATIENCE.toNanos() / 2) {
			this.silent.add(store.toString());
		}
		logger.warn("Could not read " + store + ", so Firn cannot tell whether it holds a ledger or a counter. "
				+ "If other nodes keep theirs there and this one does not, ids can repeat. " + cause);
	}

	/** A client has only its default address, and no server runs there. */
	public static final class NotSetUpException extends RuntimeException {

		private static final long serialVersionUID = 1L;

		public NotSetUpException(String message) {
			super(message);
		}

	}

}
