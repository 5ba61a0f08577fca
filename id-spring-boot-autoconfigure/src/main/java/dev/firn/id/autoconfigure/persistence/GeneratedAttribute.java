package dev.firn.id.autoconfigure.persistence;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.persistence.Scheme.IdSource;
import dev.firn.id.autoconfigure.typed.IdType;
import dev.firn.id.entity.BlockId;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * A field or getter with one of the generating annotations, or with one composed from it.
 * It holds the rules that the integrations share, and is not meant for applications.
 */
public final class GeneratedAttribute {

	private static final int DIGITS = String.valueOf(Long.MAX_VALUE).length();

	private static final UUID NIL = new UUID(0, 0);

	private static final Set<Object> UNSET = Set.of(0L, "", NIL, NIL.toString());

	private final Class<?> owner;

	private final Member member;

	private final Scheme<?> scheme;

	private volatile @Nullable IdSource values;

	public GeneratedAttribute(Class<?> owner, Member member, Scheme<?> scheme) {
		this.owner = owner;
		this.member = member;
		this.scheme = scheme;
	}

	/** Returns the annotated fields and getters of a class, inherited ones included. */
	public static List<GeneratedAttribute> in(Class<?> type) {
		List<GeneratedAttribute> found = new ArrayList<>();
		Consumer<Member> collect = (member) -> {
			List<Annotation> annotations = MergedAnnotations.from((AnnotatedElement) member)
				.stream()
				.filter((annotation) -> Scheme.ANNOTATIONS.contains(annotation.getType()))
				.map(MergedAnnotation::synthesize)
				.toList();
			if (!annotations.isEmpty()) {
				GeneratedAttribute attribute = new GeneratedAttribute(type, member, Scheme.of(annotations.get(0)));
				if (annotations.size() > 1) {
					throw attribute.refusal("has a second generating annotation.", "Keep one of them.");
				}
				found.add(attribute);
			}
		};
		ReflectionUtils.doWithFields(type, collect::accept);
		// The compiler repeats a record component's annotations on its accessor.
		if (!type.isRecord()) {
			ReflectionUtils.doWithMethods(type, collect::accept, ReflectionUtils.USER_DECLARED_METHODS);
		}
		return found;
	}

	/**
	 * Tells an id from the values that a new object starts with: null, 0, "" and the nil
	 * UUID.
	 */
	public static boolean isSet(@Nullable Object value) {
		return (value instanceof TypedId id) ? id.value() != 0 : value != null && !UNSET.contains(value);
	}

	public String name() {
		String name = this.member.getName();
		return (this.member instanceof Method && name.startsWith("get"))
				? StringUtils.uncapitalizeAsProperty(name.substring("get".length())) : name;
	}

	/** Tells whether the annotation says that this is not the key. */
	public boolean nonKey() {
		return this.scheme.nonKey();
	}

	/** Tells whether the ids are a counter's, which other numbers may equal by chance. */
	public boolean isCounted() {
		return this.scheme.annotation() instanceof BlockId;
	}

	/** Returns the name of the counter, if the ids are a counter's. */
	public @Nullable String counter() {
		return (this.scheme.annotation() instanceof BlockId id) ? id.value() : null;
	}

	/**
	 * Refuses a type that cannot hold an id, and an opt-in that does not fit.
	 * @param key whether the attribute is mapped as the key or a part of it
	 */
	public void check(boolean key) {
		if (!this.scheme.types().contains((idType() != null) ? TypedId.class : type())) {
			throw refusal("is of type " + type().getSimpleName() + ", which cannot hold such an id.", "Use one of: "
					+ this.scheme.types().stream().map(Class::getSimpleName).collect(Collectors.joining(", ")) + ".");
		}
		if (!key && !this.scheme.nonKey()) {
			throw refusal("is not the key.", "If it refers to another row, use @SnowflakeRef, which generates "
					+ "nothing. If it should be generated, set nonKey = true. If it is the key, add @Id.");
		}
		if (key && this.scheme.nonKey()) {
			throw refusal("is the key, but has nonKey = true.", "Remove nonKey.");
		}
	}

	/** Describes a mapping mistake, in words that follow the attribute's name. */
	public StartRefusedException refusal(String problem, String remedy) {
		return new StartRefusedException(this + " " + problem, remedy);
	}

	/**
	 * Readies the generator bean at start-up. A counter fetches its first block, which
	 * inside a transaction would take a second connection. The bean is also closed only
	 * after its user, so that a destroy method can still save.
	 * @param user the name of the bean through which this attribute is saved
	 */
	public void prepare(ConfigurableListableBeanFactory beans, String user) {
		for (String generator : beans.getBeanNamesForType(this.scheme.bean())) {
			beans.registerDependentBean(generator, user);
		}
		try {
			this.scheme.prepare(beans);
		}
		catch (IllegalArgumentException ex) {
			throw refusal("cannot be generated.", String.valueOf(ex.getMessage()));
		}
	}

	/**
	 * Returns a new value of this attribute's type. The generator bean is looked up at
	 * the first call: it may wait for migrations, which may wait for the persistence
	 * unit.
	 */
	public Object next(Supplier<BeanFactory> beans) {
		IdSource known = this.values;
		if (known == null) {
			known = values(beans.get());
			this.values = known;
		}
		return known.next().get();
	}

	/**
	 * Returns a new value if one can be had with no wait, and otherwise null. The first
	 * is always left to {@link #next}, since looking the bean up may wait.
	 */
	public @Nullable Object tryNext() {
		IdSource known = this.values;
		return (known != null) ? known.tryNext().get().orElse(null) : null;
	}

	private IdSource values(BeanFactory beans) {
		IdSource ids = this.scheme.idsFrom(beans);
		if (ids == null) {
			throw new IllegalStateException(this + " needs a " + this.scheme.bean().getSimpleName()
					+ " bean, and there is none. Remove firn.enabled=false, or define that bean.");
		}
		IdType<?> typed = idType();
		if (typed != null) {
			return ids.map((id) -> typed.create((Long) id));
		}
		return (type() == String.class) ? ids.map((id) -> sortable(id.toString())) : ids;
	}

	public Member member() {
		return this.member;
	}

	public Scheme<?> scheme() {
		return this.scheme;
	}

	public boolean isComposed() {
		return !((AnnotatedElement) this.member).isAnnotationPresent(this.scheme.annotation().annotationType());
	}

	/** Returns the text of the value, other than null, that stands for "unset". */
	public String unsetText() {
		return (type() == String.class) ? "" : (type() == UUID.class) ? NIL.toString() : "0";
	}

	private @Nullable IdType<?> idType() {
		return TypedId.class.isAssignableFrom(type()) ? IdType.of(type()) : null;
	}

	private Class<?> type() {
		return ((this.member instanceof Field field) ? ResolvableType.forField(field, this.owner)
				: ResolvableType.forMethodReturnType((Method) this.member, this.owner))
			.toClass();
	}

	private static String sortable(String id) {
		return "0".repeat(Math.max(0, DIGITS - id.length())) + id;
	}

	@Override
	public String toString() {
		return this.scheme.label() + " on " + this.owner.getName() + "." + name();
	}

}
