package dev.firn.id.autoconfigure.series;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Takes one transaction's numbers off their objects again, unless it commits. The series
 * gives those numbers to others, so a retry would store them twice.
 */
class GivenNumbers implements TransactionSynchronization {

	private final List<Given> numbers = new ArrayList<>();

	private final Set<String> unstored = Collections.newSetFromMap(new IdentityHashMap<>(4));

	private final IdentityHashMap<Object, Integer> savepoints = new IdentityHashMap<>();

	/** Spring sets an outer transaction's synchronizations aside, so none is mistaken. */
	static GivenNumbers ofSpringTransaction() {
		for (TransactionSynchronization each : TransactionSynchronizationManager.getSynchronizations()) {
			if (each.getClass() == GivenNumbers.class) {
				return (GivenNumbers) each;
			}
		}
		GivenNumbers given = new GivenNumbers();
		TransactionSynchronizationManager.registerSynchronization(given);
		return given;
	}

	void add(String number, Runnable takeBack) {
		this.numbers.add(new Given(number, takeBack));
	}

	/**
	 * Refuses the commit until each number after the first {@code earlier} is
	 * {@link #stored}.
	 */
	void awaitStorageAfter(int earlier) {
		this.numbers.subList(earlier, size()).forEach((given) -> this.unstored.add(given.number()));
	}

	void stored(@Nullable String number) {
		this.unstored.remove(number);
	}

	int size() {
		return this.numbers.size();
	}

	void takeBackAfter(int kept) {
		while (size() > kept) {
			Given given = this.numbers.remove(size() - 1);
			this.unstored.remove(given.number());
			given.takeBack().run();
		}
	}

	/** Comes before the application's own callbacks, which may try again at once. */
	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

	@Override
	public void savepoint(Object savepoint) {
		this.savepoints.put(savepoint, size());
	}

	/** A savepoint that is not known here was set before the first number was given. */
	@Override
	public void savepointRollback(Object savepoint) {
		takeBackAfter(this.savepoints.getOrDefault(savepoint, 0));
	}

	@Override
	public void beforeCommit(boolean readOnly) {
		if (!this.unstored.isEmpty()) {
			throw new IllegalStateException("The save of document " + Text.brief(this.unstored.iterator().next())
					+ " failed, so a commit would leave a gap. To go on after a failed save, make it in a NESTED transaction.");
		}
	}

	/** Where the outcome is unknown, a retry must not reuse the number either. */
	@Override
	public void afterCompletion(int status) {
		if (status != STATUS_COMMITTED) {
			takeBackAfter(0);
		}
		this.numbers.clear();
	}

	private record Given(String number, Runnable takeBack) {
	}

}
