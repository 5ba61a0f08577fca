package dev.firn.id.internal.text;

import org.jspecify.annotations.Nullable;

/** A value that cannot be used, with the parts of its message kept apart. */
public final class InvalidSettingException extends IllegalArgumentException {

	private static final long serialVersionUID = 1L;

	public final String setting;

	public final String problem;

	public final String remedy;

	private final @Nullable Setting known;

	public InvalidSettingException(Object setting, String problem, String remedy) {
		super(setting + ": " + problem + " " + remedy);
		this.setting = setting.toString();
		this.problem = problem;
		this.remedy = remedy;
		this.known = (setting instanceof Setting it) ? it : null;
	}

	/** Returns the setting at fault as one generator calls it. */
	public String settingIn(Setting.Names names) {
		return (this.known != null) ? names.of(this.known) : this.setting;
	}

	public static void requireWithin(Object setting, long value, long min, long max) {
		if (value < min || value > max) {
			throw new InvalidSettingException(setting, value + " is out of range.",
					"Use a value from " + min + " to " + max + ".");
		}
	}

}
