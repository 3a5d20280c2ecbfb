package io.reactivedata.internal.flow;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Lends the part of a budget that runs are not using. Runs see what is lent as free, and once they take it, the oldest
 * loans are called in, on a thread that may wait.
 */
public final class RevocableMemory {
    private final MemoryBudget budget;
    private final long limit;
    private final AtomicLong lent = new AtomicLong();
    private final AtomicBoolean recalling = new AtomicBoolean();
    private final Set<Loan> loans = new LinkedHashSet<>();

    RevocableMemory(MemoryBudget budget, long limit) {
        this.budget = budget;
        this.limit = limit;
    }

    /** Returns an account in which the loans of one owner are listed. */
    public Reservation account(String owner) {
        return budget.reserve(owner);
    }

    /**
     * Returns an empty loan.
     *
     * @param giveWay is run once, on {@code thread}, when the loan is called in. It should {@link Loan#repay repay}.
     */
    public Loan newLoan(Reservation account, Runnable giveWay, Executor thread) {
        return new Loan(account, giveWay, thread);
    }

    long lent() {
        return lent.get();
    }

    /** Calls in one loan after another for as long as the budget is overdrawn. Any thread may call it, under any lock. */
    void recallIfOverdrawn() {
        while (lent.get() > 0 && budget.used() > limit && hasLoans() && recalling.compareAndSet(false, true)) {
            Optional<Loan> oldest = takeOldest();
            if (oldest.isPresent()) {
                oldest.get().recall();
                return;
            }
            recalling.set(false);
        }
    }

    private boolean hasLoans() {
        synchronized (loans) {
            return !loans.isEmpty();
        }
    }

    private Optional<Loan> takeOldest() {
        synchronized (loans) {
            Optional<Loan> oldest = loans.stream().findFirst();
            oldest.ifPresent(loans::remove);
            return oldest;
        }
    }

    /** Memory that one holder can give up. The holder makes one call at a time. */
    public final class Loan {
        private final Reservation account;
        private final Runnable giveWay;
        private final Executor thread;
        private long bytes;

        private Loan(Reservation account, Runnable giveWay, Executor thread) {
            this.account = account;
            this.giveWay = giveWay;
            this.thread = thread;
        }

        /** Borrows more, if that leaves a quarter of the budget for runs to start in. */
        public boolean tryBorrow(long more) {
            if (budget.used() + more > limit - limit / 4) {
                return false;
            }
            synchronized (loans) {
                loans.add(this);
            }
            bytes += more;
            lent.addAndGet(more);
            account.take(more);
            return true;
        }

        public void repay() {
            synchronized (loans) {
                loans.remove(this);
            }
            account.release(bytes);
            lent.addAndGet(-bytes);
            bytes = 0;
        }

        private void recall() {
            thread.execute(() -> {
                try {
                    giveWay.run();
                } finally {
                    recalling.set(false);
                    recallIfOverdrawn();
                }
            });
        }
    }
}
