package dev.firn.id.autoconfigure.persistence.data;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;

import org.springframework.beans.factory.BeanFactory;

/**
 * The ids that one aggregate lacks. An event loop draws those that need no wait, and
 * leaves the rest to another thread. None is set until all are drawn, so a refusal leaves
 * the aggregate as it was. For one thread at a time.
 */
public final class MissingIds {

	private final Set<Object> annotated = Collections.newSetFromMap(new IdentityHashMap<>(2));

	private final Queue<GeneratedAttribute> toDraw = new ArrayDeque<>(2);

	private final Map<GeneratedAttribute, Queue<Object>> drawn = new HashMap<>(2);

	private final BeanFactory beans;

	private final Function<Function<GeneratedAttribute, Object>, Object> filler;

	private boolean allNull = true;

	/**
	 * @param filler fills the aggregate from the given source of ids, and returns it
	 */
	MissingIds(BeanFactory beans, Function<Function<GeneratedAttribute, Object>, Object> filler) {
		this.beans = beans;
		this.filler = filler;
	}

	/** Notes an entity that has annotated attributes. Returns false if it is known. */
	boolean meet(Object entity) {
		return this.annotated.add(entity);
	}

	void add(GeneratedAttribute attribute, boolean isNull) {
		this.toDraw.add(attribute);
		this.allNull &= isNull;
	}

	/** Tells whether no attribute is unset by a value, such as 0. */
	public boolean areAllNull() {
		return this.allNull;
	}

	/** Tells whether the aggregate has any annotated attribute, set or not. */
	public boolean isAnnotated() {
		return !this.annotated.isEmpty();
	}

	/**
	 * Draws ids in order, up to the first that may have to wait.
	 * @return whether all are drawn, so that {@link #fill} will not wait
	 */
	public boolean drawWithoutWaiting() {
		while (!this.toDraw.isEmpty()) {
			Object id = this.toDraw.element().tryNext();
			if (id == null) {
				return false;
			}
			drawnFor(this.toDraw.remove()).add(id);
		}
		return true;
	}

	/** Draws the remaining ids, and returns the aggregate, or its copy, with all set. */
	public Object fill() {
		while (!this.toDraw.isEmpty()) {
			GeneratedAttribute attribute = this.toDraw.remove();
			drawnFor(attribute).add(attribute.next(() -> this.beans));
		}
		return this.filler.apply((attribute) -> {
			Object id = drawnFor(attribute).poll();
			// The aggregate may have gained an entity while this waited for its thread.
			return (id != null) ? id : attribute.next(() -> this.beans);
		});
	}

	private Queue<Object> drawnFor(GeneratedAttribute attribute) {
		return this.drawn.computeIfAbsent(attribute, (key) -> new ArrayDeque<>(2));
	}

}
